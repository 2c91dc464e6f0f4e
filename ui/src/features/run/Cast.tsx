import type { Run } from "@/lib/call/run";

/** Who a simulated caller was, and what it wanted. */
export function Cast({ run }: { run: Run }) {
  const { personas, scenarios } = run.spec.script;
  const [persona, scenario] = [personas[0], scenarios[0]];
  if (!persona || !scenario) return null;
  return (
    <section aria-label="Simulated caller" className="wrap-anywhere bg-canvas px-4 py-2.5">
      <h3 className="mb-1 font-medium text-muted text-xs">
        Simulated caller{run.caller?.model && `, improvised by ${run.caller.model}`}
      </h3>
      <p className="line-clamp-3">
        <span className="font-medium">{persona.name}:</span> {persona.prompt}
      </p>
      <p className="line-clamp-3">
        <span className="font-medium">{scenario.name}:</span> {scenario.goal}
      </p>
    </section>
  );
}

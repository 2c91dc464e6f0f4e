import { api, type Schemas } from "@/api/client";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Loaded } from "@/components/States";
import { TestVerdict } from "./TestVerdict";

function Status({ judge }: { judge: Schemas["JudgeView"] }) {
  const test = api.useMutation("post", "/api/judge/test");
  return (
    <fieldset aria-label="The judge in use" className="flex min-w-0 flex-col gap-2 px-4 py-3">
      <div className="flex items-center gap-3">
        <div className="wrap-anywhere min-w-0 flex-1">
          <p className="flex items-center gap-2 font-medium">
            {judge.model ?? "No judge"}
            {judge.problem && <Badge tone="bad">Stops every launch</Badge>}
          </p>
          <p className="text-muted text-xs leading-5">
            {judge.model
              ? `Each call's prompt, tool results and transcript are sent to ${judge.host}.`
              : (judge.problem ?? `Calls are checked by the rules alone. ${judge.why_none}`)}
          </p>
        </div>
        <Button disabled={!judge.model} busy={test.isPending} onClick={() => test.mutate({})}>
          Test the judge
        </Button>
      </div>
      {test.data && <TestVerdict {...test.data} />}
    </fieldset>
  );
}

/** `version` changes with the settings, after which an earlier test says nothing. */
export function JudgeStatus({ version }: { version: number }) {
  const query = api.useQuery("get", "/api/judge");
  return <Loaded query={query}>{(judge) => <Status key={version} judge={judge} />}</Loaded>;
}

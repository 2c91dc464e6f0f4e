import { ArrowLeftRight, Columns2, Radio } from "lucide-react";
import { IconButton, LinkButton } from "@/components/Button";
import { Shortcuts } from "@/components/call/Shortcuts";
import { PLAYBACK_KEYS } from "@/components/call/Transport";
import { Page } from "@/components/Page";
import { Empty, Loaded } from "@/components/States";
import { isUnfinished, type Run, useRun } from "@/lib/call/run";
import { useUrlState } from "@/lib/useUrlState";
import { Comparison } from "./Comparison";
import { RunPicker } from "./RunPicker";

const KEYS: typeof PLAYBACK_KEYS = [[["X"], "Hear the other run, at this turn"], ...PLAYBACK_KEYS];

function Finished({ a, b }: { a: Run; b: Run }) {
  const live = [a, b].filter(isUnfinished).map((run) => encodeURIComponent(run.run_id));
  if (live.length === 0) return <Comparison key={`${a.run_id} ${b.run_id}`} a={a} b={b} />;
  return (
    <Empty
      icon={Radio}
      title="A call has not finished"
      action={<LinkButton to={`/live?runs=${live.join(",")}`}>Watch it live</LinkButton>}
    >
      Runs can be compared once both are scored.
    </Empty>
  );
}

export default function ComparePage() {
  const [ids, update] = useUrlState({ a: "", b: "" });
  const [a, b] = [useRun(ids.a), useRun(ids.b)];
  return (
    <Page title="Compare" actions={<Shortcuts keys={KEYS} />} className="gap-3 md:py-4">
      <div className="flex items-center gap-1 max-sm:flex-col">
        <RunPicker slot="a" run={a.data} other={ids.b} onPick={(id) => update({ a: id })} />
        <IconButton
          icon={ArrowLeftRight}
          label="Swap A and B"
          onClick={() => update({ a: ids.b, b: ids.a })}
        />
        <RunPicker slot="b" run={b.data} other={ids.a} onPick={(id) => update({ b: id })} />
      </div>
      {ids.a && ids.b ? (
        <Loaded query={a}>
          {(first) => <Loaded query={b}>{(second) => <Finished a={first} b={second} />}</Loaded>}
        </Loaded>
      ) : (
        <Empty icon={Columns2} title={ids.a || ids.b ? "Choose a second run" : "Choose two runs"}>
          They are lined up turn by turn, and one key switches which of them you hear.
        </Empty>
      )}
    </Page>
  );
}

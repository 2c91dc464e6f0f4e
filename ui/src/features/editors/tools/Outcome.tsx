import { Field, Input } from "@/components/Form";
import { Segmented } from "@/components/Segmented";
import { objectOf } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { type Place, textOf } from "../draft/data";
import { Notes, notesFor } from "../fields/Notes";
import { NumberField } from "../fields/NumberField";
import { ValueInput } from "../fields/ValueInput";
import { FormSelect, ValueTree } from "../fields/ValueTree";
import { Rules } from "./Rules";

const CHANGES = { set: "becomes", add: "goes up by", subtract: "goes down by", append: "gains" };
const ANSWERS = [
  { value: "result", label: "A result" },
  { value: "error", label: "An error" },
];
const LABEL = "font-medium text-muted text-xs";

type Props = { place: Place; statePaths: Map<string, unknown[]> };

export function Outcome({ place, statePaths }: Props) {
  const outcome = usePlace(place);
  const { result, error, ...rest } = objectOf(outcome.value);
  const failure = usePlace([...place, "error"]);
  const success = usePlace([...place, "result"]);
  const fails = error != null;
  const isLeaf = result != null && typeof result !== "object";

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <span className={LABEL}>The agent gets</span>
        <Segmented
          label="The agent gets"
          value={fails ? "error" : "result"}
          options={ANSWERS}
          onChange={(answer) =>
            outcome.set({
              ...rest,
              [answer]: answer === "error" ? "That did not work." : { status: "ok" },
            })
          }
        />
        {!fails && (
          <div className="ml-auto">
            <FormSelect name="result" value={result ?? {}} onChange={success.set} />
          </div>
        )}
      </div>
      {fails ? (
        <Field label="Error message" {...notesFor(failure.problems)}>
          <Input value={textOf(error)} onChange={({ target }) => failure.set(target.value)} />
        </Field>
      ) : isLeaf ? (
        <ValueInput aria-label="Result" value={result} onChange={success.set} />
      ) : (
        <ValueTree name="result" value={result ?? {}} onChange={success.set} />
      )}
      <Notes place={[...place, "result"]} />
      <span className={LABEL}>The state changes</span>
      <Rules place={place} noun="change" verbs={CHANGES} subjects={statePaths} />
      <div className="w-40">
        <NumberField
          place={[...place, "delay_ms"]}
          label="After a delay of (ms)"
          placeholder="Not set"
        />
      </div>
    </>
  );
}

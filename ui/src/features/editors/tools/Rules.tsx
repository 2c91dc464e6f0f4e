import { Plus, X } from "lucide-react";
import { useId } from "react";
import { Button, IconButton } from "@/components/Button";
import { Select } from "@/components/Form";
import { objectOf, type Values } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { orAbsent, type Place, renamed, textOf, unused, withValue } from "../draft/data";
import { KeyInput } from "../fields/KeyInput";
import { Notes } from "../fields/Notes";
import { ValueInput } from "../fields/ValueInput";
import { FormSelect, ValueTree } from "../fields/ValueTree";

type Props = {
  /** An outcome, whose keys hold the rules. */
  place: Place;
  noun: string;
  /** What each of those keys is called. The first is for new rules. */
  verbs: Record<string, string>;
  /** Suggested subjects, each with its suggested values. */
  subjects: Map<string, unknown[]>;
};

/** Conditions or changes to the state, as rows of subject, verb and value. */
export function Rules({ place, noun, verbs, subjects }: Props) {
  const id = useId();
  const { value: outcome, set } = usePlace(place);
  const [usual = ""] = Object.keys(verbs);
  const under = (verb: string): Values => objectOf(objectOf(outcome)[verb]);
  const rules = Object.keys(verbs).flatMap((verb) =>
    Object.entries(under(verb)).map(([subject, value]) => ({ verb, subject, value })),
  );
  const without = (verb: string, subject: string) =>
    withValue(outcome, [verb], orAbsent(withValue(under(verb), [subject], undefined)));

  function add() {
    const taken = Object.keys(under(usual));
    const free = [...subjects.keys()].find((subject) => !taken.includes(subject));
    const subject = free ?? unused((count) => `state.value_${count}`, taken);
    set(withValue(outcome, [usual, subject], subjects.get(subject)?.[0] ?? ""));
  }

  return (
    <div className="flex flex-col gap-1.5">
      {rules.map(({ verb, subject, value }, at) => {
        const setValue = (next: unknown) => set(withValue(outcome, [verb, subject], next));
        const isLeaf = typeof value !== "object" || value === null;
        return (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: a subject changes while it is typed
            key={at}
            aria-label={`${noun} ${at + 1}`}
            className="flex min-w-0 flex-col gap-1.5"
          >
            <div className="flex flex-wrap items-center gap-1.5">
              <div className="w-24 max-sm:grow sm:w-60">
                <KeyInput
                  aria-label="Subject"
                  list={id}
                  value={subject}
                  taken={Object.keys(under(verb))}
                  onRename={(to) =>
                    set(withValue(outcome, [verb], renamed(under(verb), subject, to)))
                  }
                />
              </div>
              <Select
                aria-label="Rule"
                className="w-30"
                value={verb}
                onChange={({ target }) =>
                  set(withValue(without(verb, subject), [target.value, subject], value))
                }
              >
                {Object.entries(verbs).map(([key, label]) => (
                  <option
                    key={key}
                    value={key}
                    disabled={key !== verb && Object.hasOwn(under(key), subject)}
                  >
                    {label}
                  </option>
                ))}
              </Select>
              <div className="min-w-32 flex-1">
                {isLeaf && (
                  <ValueInput
                    aria-label="Value"
                    list={`${id}-${at}`}
                    value={value}
                    onChange={setValue}
                  />
                )}
                <datalist id={`${id}-${at}`}>
                  {subjects.get(subject)?.map((choice) => (
                    <option key={textOf(choice)} value={textOf(choice)} />
                  ))}
                </datalist>
              </div>
              <FormSelect name={subject} value={value} onChange={setValue} />
              <IconButton
                icon={X}
                label={`Remove ${noun} ${at + 1}`}
                onClick={() => set(without(verb, subject))}
              />
            </div>
            {!isLeaf && (
              <div className="ml-2 border-l pl-4">
                <ValueTree name={subject} value={value} onChange={setValue} />
              </div>
            )}
            <Notes place={[...place, verb, subject]} />
          </fieldset>
        );
      })}
      <datalist id={id}>
        {[...subjects.keys()].map((subject) => (
          <option key={subject} value={subject} />
        ))}
      </datalist>
      <Button size="sm" variant="ghost" icon={Plus} className="self-start" onClick={add}>
        Add a {noun}
      </Button>
    </div>
  );
}

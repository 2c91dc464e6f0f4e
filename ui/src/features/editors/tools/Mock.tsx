import { Plus } from "lucide-react";
import { Button } from "@/components/Button";
import { isObject, listOf, objectOf, type Values } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { asList, type Place, textOf } from "../draft/data";
import { Rows } from "../fields/Rows";
import { Section } from "../fields/Section";
import { useOpenRow } from "../fields/useOpenRow";
import { Outcome } from "./Outcome";
import { Rules } from "./Rules";

const CONDITIONS = { when: "is", when_above: "is above", when_below: "is below" };
// biome-ignore lint/suspicious/noTemplateCurlyInString: these are the mock's own placeholders
const PLACEHOLDERS = "Values may hold ${args.NAME} and ${state.KEY}.";

const pathsIn = (value: unknown, path: string): string[] =>
  isObject(value)
    ? Object.entries(value).flatMap(([key, each]) => pathsIn(each, `${path}.${key}`))
    : [path];

function summary(item: unknown) {
  const outcome = objectOf(item);
  const conditions = Object.entries(CONDITIONS).flatMap(([verb, words]) =>
    Object.entries(objectOf(outcome[verb])).map(
      ([subject, value]) =>
        `${subject} ${words} ${[value].flat().map(textOf).join(" or ") || "absent"}`,
    ),
  );
  return (
    <>
      <span className="truncate">
        {conditions.length ? `If ${conditions.join(" and ")}` : "Always"}
      </span>
      <span className="min-w-0 flex-1 truncate font-mono text-faint text-xs">
        {outcome.error ? `error: ${textOf(outcome.error)}` : textOf(outcome.result)}
      </span>
    </>
  );
}

export function Mock({ place, parameters }: { place: Place; parameters: Values }) {
  const cases = usePlace([...place, "cases"]);
  const count = asList(cases.value).length;
  const row = useOpenRow("case");
  const state = objectOf(usePlace(["state"]).value);
  const statePaths = new Map(pathsIn(state, "state").map((path) => [path, [] as unknown[]]));
  const subjects = new Map([
    ...Object.entries(parameters).map(
      ([name, each]) => [name, listOf(objectOf(each).enum)] as const,
    ),
    ...statePaths,
  ]);

  return (
    <>
      <Section title="Mock cases" hint="The first whose conditions all hold is the answer.">
        {count > 0 && (
          <div className="overflow-hidden rounded-md border">
            <Rows
              {...row}
              place={[...place, "cases"]}
              nameOf={(_, at) => `case ${at + 1}`}
              summary={summary}
              copyOf={(item) => structuredClone(item)}
            >
              {(here) => (
                <>
                  <span className="font-medium text-muted text-xs">If</span>
                  <Rules place={here} noun="condition" verbs={CONDITIONS} subjects={subjects} />
                  <Outcome place={here} statePaths={statePaths} />
                </>
              )}
            </Rows>
          </div>
        )}
        <Button
          size="sm"
          variant="ghost"
          icon={Plus}
          className="-mt-1 self-start"
          onClick={() => {
            const [first] = subjects;
            const when = first ? { when: { [first[0]]: first[1][0] ?? "" } } : {};
            cases.set([...asList(cases.value), { ...when, result: { status: "ok" } }]);
            row.onOpen(count);
          }}
        >
          Add a case
        </Button>
      </Section>
      <Section
        title={count ? "Otherwise" : "Mock answer"}
        hint={count ? `With nothing here, the agent gets an error. ${PLACEHOLDERS}` : PLACEHOLDERS}
      >
        <Outcome place={place} statePaths={statePaths} />
      </Section>
    </>
  );
}

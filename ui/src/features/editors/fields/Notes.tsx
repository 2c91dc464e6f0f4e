import { cn } from "@/lib/cn";
import { type Problem, usePlace } from "../draft/context";
import type { Place } from "../draft/data";

const keyOf = ({ place, message }: Problem) => `${place}${message}`;

/** The problems at a place. With `depth`, only those at most that far beneath it. */
export function Notes({ place, depth = Infinity }: { place: Place; depth?: number }) {
  const { problems } = usePlace(place);
  return problems
    .filter((problem) => problem.place.length - place.length <= depth)
    .map((problem) => (
      <p
        key={keyOf(problem)}
        className={cn(
          "wrap-anywhere text-xs",
          problem.severity === "error" ? "text-bad" : "text-warn",
        )}
      >
        {problem.message}
      </p>
    ));
}

/** The same, as a `Field`'s props. */
export function notesFor(problems: Problem[], hint?: string) {
  const error = problems.find((problem) => problem.severity === "error")?.message;
  const warning = problems[0] && <span className="text-warn">{problems[0].message}</span>;
  return { error, hint: warning ?? hint };
}

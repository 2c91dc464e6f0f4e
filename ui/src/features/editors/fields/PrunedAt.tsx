import type { ReactNode } from "react";
import { type Draft, DraftContext, useDraft } from "../draft/context";
import { orAbsent, type Place, valueAt, withValue } from "../draft/data";

/** For the fields of a mapping that leaves the file when its last key does. */
export function PrunedAt({ place, children }: { place: Place; children: ReactNode }) {
  const draft = useDraft();
  const set: Draft["set"] = (field, value) => {
    const next = withValue(valueAt(draft.data, place), field.slice(place.length), value);
    if (orAbsent(next) === undefined) draft.set(place, undefined);
    else draft.set(field, value);
  };
  return <DraftContext value={{ ...draft, set }}>{children}</DraftContext>;
}

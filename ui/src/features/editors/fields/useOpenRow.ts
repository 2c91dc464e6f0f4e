import { useUrlState } from "@/lib/useUrlState";

/** Which row of a list is open, kept in the URL and counted from 1 there. */
export function useOpenRow<Key extends string>(key: Key) {
  const [state, update] = useUrlState({ [key]: "" } as Record<Key, string>);
  const open = state[key] ? Number(state[key]) - 1 : undefined;
  const onOpen = (at: number | undefined) =>
    update({ [key]: at === undefined ? "" : String(at + 1) } as Record<Key, string>);
  return { open, onOpen };
}

/** For the URL: the row that a problem's place lies in. */
export function rowOf(place: (string | number)[], nth = 0): string {
  const at = place.filter((step) => typeof step === "number")[nth];
  return at === undefined ? "" : String(at + 1);
}

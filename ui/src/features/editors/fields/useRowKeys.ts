import { useState } from "react";

let issued = 0;

/**
 * React keys for items that have no lasting id. An item keeps its key when it moves, and an
 * edited one, which is a new object, takes over the key that was left at its place.
 */
export function useRowKeys(items: unknown[]): number[] {
  const [known, setKnown] = useState<{ item: unknown; key: number }[]>([]);
  if (known.length === items.length && known.every(({ item }, at) => item === items[at])) {
    return known.map(({ key }) => key);
  }
  const free = new Set(known);
  const claim = (row?: (typeof known)[number]) => (row && free.delete(row) ? row.key : undefined);
  const rows = items
    .map((item) => claim([...free].find((row) => row.item === item)))
    .map((key, at) => ({ item: items[at], key: key ?? claim(known[at]) ?? ++issued }));
  setKnown(rows);
  return rows.map(({ key }) => key);
}

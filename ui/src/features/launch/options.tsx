/** A value from a link stays on show even when it is not on the list, for the server to refuse. */
export function options(labels: [value: string, label: string][], chosen: string) {
  const all = new Map(labels);
  if (!all.has(chosen)) all.set(chosen, chosen || "Choose one");
  return [...all].map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

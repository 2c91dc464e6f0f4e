import { cn } from "@/lib/cn";

const MARKS = [
  ["Wait", "bg-warn/50"],
  ["Overlap", "bg-series-2/70"],
  ["Tool call", "bg-tool/70"],
  ["Failure", "rounded-full bg-bad"],
];

export function Legend() {
  return (
    <ul aria-hidden className="flex flex-1 justify-end gap-3 px-3 text-faint text-xs max-lg:hidden">
      {MARKS.map(([name, look]) => (
        <li key={name} className="flex items-center gap-1.5 whitespace-nowrap">
          <span className={cn("size-2 rounded-xs", look)} />
          {name}
        </li>
      ))}
    </ul>
  );
}

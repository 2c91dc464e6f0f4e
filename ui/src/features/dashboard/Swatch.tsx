export function Swatch({ colour }: { colour?: string }) {
  return <span className="size-2 shrink-0 rounded-full bg-faint" style={{ background: colour }} />;
}

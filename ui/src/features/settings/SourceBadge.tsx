import { Badge } from "@/components/Badge";
import { type Setting, SOURCES } from "./wording";

export function SourceBadge({ setting }: { setting: Setting }) {
  const { label, meaning } = SOURCES[setting.source];
  if (setting.source === "default") {
    return <span className="text-faint text-xs">{setting.value === null ? "" : label}</span>;
  }
  return (
    <Badge title={meaning} tone={setting.source === "saved" ? "accent" : "neutral"}>
      {label}
    </Badge>
  );
}

import type { ReactNode } from "react";
import { SourceBadge } from "./SourceBadge";
import type { Setting } from "./wording";

/** The setting's name on the left, and on the right whatever shows or changes its value. */
export function SettingRow({ setting, children }: { setting: Setting; children: ReactNode }) {
  return (
    <fieldset
      aria-label={setting.key}
      className="grid min-w-0 gap-x-6 gap-y-2 px-4 py-3 lg:grid-cols-2"
    >
      <div className="min-w-0">
        <div className="flex h-5 items-center gap-2">
          <code className="font-medium text-xs">{setting.key}</code>
          <SourceBadge setting={setting} />
        </div>
        <p className="text-muted text-xs leading-5">{setting.description}</p>
      </div>
      <div className="wrap-anywhere flex min-w-0 flex-col justify-center gap-1.5">
        {children}
        {setting.problem && <p className="text-bad text-xs">{setting.problem}</p>}
      </div>
    </fieldset>
  );
}

import { api } from "@/api/client";
import { Code } from "@/components/Code";
import { Card, Page } from "@/components/Page";
import { Loaded } from "@/components/States";
import { JudgeStatus } from "./JudgeStatus";
import { SettingForm } from "./SettingForm";
import { SettingRow } from "./SettingRow";
import { GROUPS, type Setting } from "./wording";

function FixedValue({ setting }: { setting: Setting }) {
  if (setting.problem) return null;
  if (setting.value === null) return <span className="text-faint">Not set</span>;
  return <code className="text-xs">{setting.value}</code>;
}

export default function SettingsPage() {
  const settings = api.useQuery("get", "/api/settings");
  // The first listing imports every provider, so the page does not wait for it.
  const providers = api.useQuery("get", "/api/providers").data?.items ?? [];
  return (
    <Page title="Settings" className="max-w-4xl">
      <p className="text-muted">
        A value comes from the environment, else from what is saved here, else from the workdir's{" "}
        <code className="text-xs">.env</code>.
      </p>
      <Loaded query={settings}>
        {({ items }) =>
          GROUPS.map((group) => (
            <Card key={group.name} flush title={group.title} description={group.note}>
              <div className="divide-y">
                {group.name === "judge" && <JudgeStatus version={settings.dataUpdatedAt} />}
                {items
                  .filter((setting) => setting.group === group.name)
                  .map((setting) => (
                    <SettingRow key={setting.key} setting={setting}>
                      {setting.editable ? (
                        <SettingForm setting={setting} providers={providers} />
                      ) : (
                        <FixedValue setting={setting} />
                      )}
                    </SettingRow>
                  ))}
                {group.name === "server" && (
                  <div className="p-4">
                    <Code label="the command">voxarena config set KEY VALUE</Code>
                  </div>
                )}
              </div>
            </Card>
          ))
        }
      </Loaded>
    </Page>
  );
}

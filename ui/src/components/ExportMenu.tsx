import { useMutation } from "@tanstack/react-query";
import { Download, FileChartColumn, FileText, Sheet, VolumeX } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { http, type Schemas } from "@/api/client";
import { plural } from "@/lib/format";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

type Choice = { format: Schemas["ReportRequest"]["format"]; audio: boolean };

const CHOICES = [
  { format: "html", audio: true, icon: FileChartColumn, name: "HTML report" },
  { format: "html", audio: false, icon: VolumeX, name: "HTML report, without audio" },
  { format: "markdown", audio: false, icon: FileText, name: "Markdown summary" },
  { format: "csv", audio: false, icon: Sheet, name: "CSV, a row for each turn" },
] as const;

function save(file: Blob, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function ExportMenu({ runIds }: { runIds: string[] }) {
  const [withRealVoices, setWithRealVoices] = useState(0);

  const report = useMutation({
    async mutationFn({ format, audio, warned }: Choice & { warned?: boolean }) {
      if (audio && !warned) {
        const { data } = await http.POST("/api/reports/real-voices", { body: { run_ids: runIds } });
        if (data?.run_ids.length !== 0) return setWithRealVoices((data?.run_ids ?? runIds).length);
      }
      const { data, response } = await http.POST("/api/reports", {
        body: { run_ids: runIds, format, audio },
        parseAs: "blob",
      });
      const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
      if (data) save(data, name ?? "voxarena-report");
    },
  });

  function answer(audio: boolean) {
    setWithRealVoices(0);
    report.mutate({ format: "html", audio, warned: true });
  }

  const which = runIds.length === 1 ? "this run" : plural(withRealVoices, "run");
  return (
    <>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button size="sm" icon={Download} busy={report.isPending} disabled={!runIds.length}>
            <span className="max-sm:sr-only">Export</span>
          </Button>
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            align="end"
            sideOffset={4}
            collisionPadding={8}
            className="z-30 w-60 rounded-lg border bg-raised p-1 shadow-pop"
          >
            {CHOICES.map(({ icon: Icon, name, ...choice }) => (
              <DropdownMenu.Item
                key={name}
                className="flex h-8 cursor-pointer items-center gap-2 rounded px-2 outline-none data-highlighted:bg-active"
                onSelect={() => report.mutate(choice)}
              >
                <Icon className="size-3.5 text-muted" /> {name}
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <Dialog
        open={withRealVoices > 0}
        onClose={() => setWithRealVoices(0)}
        title="Include real callers' audio?"
        description={`The caller in ${which} is a recording, not a synthetic voice. Anyone who is given the report could listen to it. Transcripts are included either way.`}
      >
        <div className="flex flex-wrap justify-end gap-2">
          <Button onClick={() => setWithRealVoices(0)}>Cancel</Button>
          <Button onClick={() => answer(true)}>Include the audio</Button>
          <Button variant="primary" onClick={() => answer(false)}>
            Leave it out
          </Button>
        </div>
      </Dialog>
    </>
  );
}

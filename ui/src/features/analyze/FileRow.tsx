import { CircleAlert, FileAudio, X } from "lucide-react";
import { IconButton, LinkButton } from "@/components/Button";
import { percent } from "@/lib/format";

type Props = {
  file: string;
  doing: string;
  /** Left out where a stage has no measure. */
  progress?: number;
  runId?: string | null;
  error?: string | null;
  onRemove: () => void;
};

export function FileRow({ file, doing, progress, runId, error, onRemove }: Props) {
  const busy = !runId && !error;
  const Icon = error ? CircleAlert : FileAudio;
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <Icon className={`mt-0.5 size-4 shrink-0 self-start ${error ? "text-bad" : "text-faint"}`} />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{file}</p>
        {error ? (
          <p role="alert" className="wrap-anywhere text-bad text-xs">
            {error}
          </p>
        ) : (
          <p className="text-muted text-xs tabular-nums">
            {doing}
            {busy && progress != null && ` · ${percent(progress)}`}
          </p>
        )}
        {busy && (
          <div
            role="progressbar"
            aria-label={`${file}: ${doing}`}
            aria-valuenow={progress == null ? undefined : Math.round(progress * 100)}
            className="mt-1.5 h-1 overflow-hidden rounded-full bg-active"
          >
            <div
              key={doing}
              className="h-full bg-accent-solid transition-[width]"
              style={{ width: `${(progress ?? 0) * 100}%` }}
            />
          </div>
        )}
      </div>
      {runId && (
        <LinkButton size="sm" to={`/runs/${runId}`}>
          Open
        </LinkButton>
      )}
      <IconButton icon={X} label={busy ? "Cancel" : "Dismiss"} onClick={onRemove} />
    </li>
  );
}

import { Upload } from "lucide-react";
import { useState } from "react";
import { cn } from "@/lib/cn";

export function DropZone({ onFiles }: { onFiles: (files: File[]) => void }) {
  const [over, setOver] = useState(false);
  return (
    <label
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        onFiles([...event.dataTransfer.files]);
      }}
      className={cn(
        "flex cursor-pointer flex-col items-center rounded-lg border border-line-strong border-dashed",
        "px-4 py-12 text-center outline-accent transition hover:bg-hover has-focus-visible:outline-2",
        over && "border-accent bg-accent/5",
      )}
    >
      <span className="mb-3 rounded-lg border bg-canvas p-2.5">
        <Upload className="size-5 text-muted" />
      </span>
      <span className="font-medium">Drop recordings here, or choose them</span>
      <span className="mt-1 text-faint text-xs">
        Two channels · WAV, FLAC, MP3, Ogg or M4A · up to 4 hours
      </span>
      <input
        type="file"
        multiple
        accept="audio/*,.wav,.flac,.mp3,.ogg,.oga,.opus,.m4a"
        className="sr-only"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that the same file can be chosen again, with the other side as the caller's.
          target.value = "";
        }}
      />
    </label>
  );
}

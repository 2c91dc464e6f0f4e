import { useRef, useState } from "react";
import { invalidate, messageOf } from "@/api/client";
import { type Analysis, type Choices, send } from "./send";

export type Upload = {
  key: number;
  file: string;
  progress: number;
  error?: string;
  stop: AbortController;
};

/** Files on their way to the server, one after another. */
export function useUploads() {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const count = useRef(0);

  const change = (key: number, changes: Partial<Upload>) =>
    setUploads((all) => all.map((each) => (each.key === key ? { ...each, ...changes } : each)));

  function remove({ key, stop }: Upload) {
    stop.abort();
    setUploads((all) => all.filter((each) => each.key !== key));
  }

  async function start(files: File[], choices: Choices): Promise<Analysis[]> {
    const added = files.map((source) => ({
      source,
      key: count.current++,
      file: source.name,
      progress: 0,
      stop: new AbortController(),
    }));
    setUploads((all) => [...added.toReversed(), ...all]);
    const taken = [];
    for (const upload of added) {
      try {
        const report = (progress: number) => change(upload.key, { progress });
        taken.push(await send(upload.source, choices, upload.stop.signal, report));
        await invalidate("/api/analyses");
        remove(upload);
      } catch (error) {
        change(upload.key, { error: messageOf(error) });
      }
    }
    return taken;
  }

  return { uploads, start, remove };
}

import { ApiError, type Schemas } from "@/api/client";

export type Analysis = Schemas["Analysis"];
export type Choices = { caller: string; transcribe: boolean };

const MOST_GB = 4;

/** With XMLHttpRequest, because fetch does not tell how much it has sent. */
export function send(
  file: File,
  { caller, transcribe }: Choices,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Analysis> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    if (file.size > MOST_GB * 2 ** 30) throw new Error(`It is over the limit of ${MOST_GB} GB.`);
    const query = new URLSearchParams({ name: file.name, caller, transcribe: String(transcribe) });
    const request = new XMLHttpRequest();
    request.open("POST", `/api/analyses?${query}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onload = () =>
      request.status < 300
        ? resolve(request.response)
        : reject(new ApiError(request.status, request.response ?? {}));
    request.onerror = () =>
      reject(new Error("The file could not be read, or the server cannot be reached."));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

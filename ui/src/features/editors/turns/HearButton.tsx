import { useMutation } from "@tanstack/react-query";
import { Square, Volume2 } from "lucide-react";
import { useEffect, useState } from "react";
import { http } from "@/api/client";
import { IconButton } from "@/components/Button";
import { objectOf } from "@/components/schema/shape";
import { isAside } from "@/lib/call/behaviors";
import { useDraft } from "../draft/context";
import { textOf } from "../draft/data";
import { typeOf } from "./reading";

// One for all turns, so that two never speak at once.
const player = new Audio();

export function HearButton({ turn }: { turn: unknown }) {
  const { kind, file } = useDraft();
  const values = objectOf(turn);
  const [id, text, audio] = [textOf(values.id), textOf(values.text), textOf(values.audio)];
  const { behavior } = values;
  const [playing, setPlaying] = useState<Blob>();
  const render = useMutation({
    async mutationFn() {
      const body = { kind: kind as "script" | "template", file, id, text, audio, behavior };
      return (await http.POST("/api/clips/preview", { body, parseAs: "blob" })).data;
    },
  });

  useEffect(() => {
    if (!playing) return;
    const url = URL.createObjectURL(playing);
    const done = () => setPlaying(undefined);
    player.dispatchEvent(new Event("ended"));
    player.src = url;
    player.addEventListener("ended", done);
    player.play().catch(done);
    return () => {
      player.removeEventListener("ended", done);
      if (player.src === url) player.pause();
      URL.revokeObjectURL(url);
    };
  }, [playing]);

  return (
    <IconButton
      icon={playing ? Square : Volume2}
      label={`${playing ? "Stop" : "Hear"} turn ${id}`}
      className={playing && "text-accent"}
      busy={render.isPending}
      disabled={!text && !audio && !isAside(typeOf(behavior))}
      onClick={() =>
        playing ? setPlaying(undefined) : render.mutate(undefined, { onSuccess: setPlaying })
      }
    />
  );
}

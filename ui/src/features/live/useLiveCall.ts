import { useEffect, useState } from "react";
import { invalidate } from "@/api/client";
import { NOTHING_YET, stateAfter } from "./callState";

const NO_SUCH_RUN = 4404;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
// Messages come in bursts, and the browser may share its cores with the call.
const DRAW_AFTER_MS = 16;

export type Link = "connecting" | "open" | "lost" | "gone";

/** Follows a run to its end. A broken socket is opened again, from the last event seen. */
export function useLiveCall(runId: string) {
  const [call, setCall] = useState(NOTHING_YET);
  const [link, setLink] = useState<Link>("connecting");

  useEffect(() => {
    let state = NOTHING_YET;
    let socket: WebSocket;
    let [retryMs, retryTimer, drawTimer] = [FIRST_RETRY_MS, 0, 0];

    function draw() {
      drawTimer = 0;
      setCall(state);
    }

    function connect() {
      const path = `/api/runs/${encodeURIComponent(runId)}/live?after=${state.seq}`;
      socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
      socket.onmessage = ({ data }) => {
        retryMs = FIRST_RETRY_MS;
        setLink("open");
        state = stateAfter(state, JSON.parse(data));
        drawTimer ||= window.setTimeout(draw, DRAW_AFTER_MS);
      };
      socket.onclose = ({ code }) => {
        if (state.status?.stage === "done") return void invalidate("/api/runs");
        if (code === NO_SUCH_RUN) return setLink("gone");
        setLink("lost");
        retryTimer = window.setTimeout(connect, retryMs);
        retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
      };
    }

    connect();
    return () => {
      socket.onclose = socket.onmessage = null;
      socket.close();
      clearTimeout(retryTimer);
      clearTimeout(drawTimer);
    };
  }, [runId]);

  return { call, link };
}

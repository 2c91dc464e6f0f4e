import { toast } from "sonner";
import type { Stretch } from "./moments";
import { SIDES, type Side } from "./run";

// A voice in one ear alone is tiring, and two in the middle are hard to tell apart.
const PAN: Record<Side, number> = { caller: -0.2, agent: 0.2 };

/** Plays one recording, whole or a stretch of it. Times are milliseconds. */
export class Player {
  position = 0;
  playing = false;
  rate = 1;
  muted: Side | null = null;
  /** What was asked for alone. It stays once it has ended, until the playhead is moved. */
  stretch: Stretch | null = null;
  /** Counts the times that the playhead was moved by hand. */
  jumps = 0;

  private audio: HTMLAudioElement | null = null;
  private context: AudioContext | null = null;
  private gains = new Map<Side, GainNode>();
  private levels: Record<Side, number> = { caller: 1, agent: 1 };
  private listeners = new Set<() => void>();
  private frame = 0;

  /** The position that decides which turn is current: a stretch may run into the next one. */
  get anchor() {
    return this.stretch?.from ?? this.position;
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** A ref for the audio element. */
  attach = (audio: HTMLAudioElement) => {
    this.audio = audio;
    audio.currentTime = this.position / 1000;
    // Animation frames stop in a hidden tab, and a stretch must end there too.
    audio.ontimeupdate = audio.onplay = audio.onpause = this.sync;
    return () => {
      cancelAnimationFrame(this.frame);
      this.audio = null;
      // Strict mode attaches the element again at once, and it can be wired up only once.
      setTimeout(() => {
        if (this.audio) return;
        audio.pause();
        this.context?.close();
      });
    };
  };

  seek(at: number, stretch: Stretch | null = null) {
    const end = (this.audio?.duration || Number.POSITIVE_INFINITY) * 1000;
    this.position = Math.max(0, Math.min(at, end));
    this.stretch = stretch;
    this.jumps++;
    if (this.audio) this.audio.currentTime = this.position / 1000;
    this.notify();
  }

  play(stretch?: Stretch) {
    if (stretch) this.seek(stretch.from, stretch);
    else if (this.stretch && this.position >= this.stretch.to) this.stretch = null;
    if (!this.audio) return;
    this.context ??= this.mix(this.audio);
    this.context.resume();
    this.audio.play().catch((error: DOMException) => {
      if (error.name === "NotAllowedError") toast("Press Space or Play to listen.");
      else if (error.name !== "AbortError") toast.error("The recording could not be played.");
      this.pause();
    });
    this.sync();
  }

  pause() {
    this.audio?.pause();
    this.sync();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  setRate(rate: number) {
    this.rate = rate;
    if (this.audio) this.audio.playbackRate = rate;
    this.notify();
  }

  mute(side: Side | null) {
    this.muted = side;
    this.setLevels(this.levels);
    this.notify();
  }

  setLevels(levels: Record<Side, number>) {
    this.levels = levels;
    for (const [side, node] of this.gains) node.gain.value = side === this.muted ? 0 : levels[side];
  }

  private mix(audio: HTMLAudioElement): AudioContext {
    const context = new AudioContext();
    const channels = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
    context.createMediaElementSource(audio).connect(channels);
    SIDES.forEach((side, channel) => {
      const gain = channels.connect(new GainNode(context), channel) as GainNode;
      gain.connect(new StereoPannerNode(context, { pan: PAN[side] })).connect(context.destination);
      this.gains.set(side, gain);
    });
    this.setLevels(this.levels);
    return context;
  }

  private sync = () => {
    const { audio, stretch } = this;
    cancelAnimationFrame(this.frame);
    if (!audio) return;
    // A seek lands on a sample, which may be just before the turn that was asked for.
    const heard = audio.currentTime * 1000;
    if (audio.readyState > 0 && Math.abs(heard - this.position) > 1) this.position = heard;
    if (stretch && this.position >= stretch.to) audio.pause();
    this.playing = !audio.paused;
    if (this.playing) this.frame = requestAnimationFrame(this.sync);
    this.notify();
  };

  private notify() {
    for (const listener of this.listeners) listener();
  }
}

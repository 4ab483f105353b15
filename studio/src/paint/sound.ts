// Synthesises the core's sounds.

import type { Note, Sound } from "./picture.ts";

/** A sound that would be one more than this is left out. */
const SOUNDS_AT_ONCE = 10;
const ATTACK_SECONDS = 0.004;
/** Each voice is about as loud as the others. */
const VOLUMES: Record<Note["voice"], number> = {
  square: 0.07,
  saw: 0.08,
  sine: 0.24,
  triangle: 0.24,
  noise: 0.4,
};

const noises = new WeakMap<BaseAudioContext, AudioBuffer>();

function noiseOf(context: BaseAudioContext): AudioBuffer {
  let noise = noises.get(context);
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
    noises.set(context, noise);
  }
  return noise;
}

/** The source of a note, the node that it comes out of, and what sets its pitch. */
function voiceOf(
  context: BaseAudioContext,
  voice: Note["voice"],
): [AudioScheduledSourceNode, AudioNode, AudioParam] {
  if (voice === "noise") {
    const source = new AudioBufferSourceNode(context, { buffer: noiseOf(context), loop: true });
    const filter = new BiquadFilterNode(context, { type: "lowpass" });
    return [source, source.connect(filter), filter.frequency];
  }
  const source = new OscillatorNode(context, { type: voice === "saw" ? "sawtooth" : voice });
  return [source, source, source.frequency];
}

/** Plays a sound into `output` from the time `start`, and returns when it ends. */
export function schedule(sound: Sound, output: AudioNode, start: number): number {
  const { context } = output;
  const playable = (hertz: number): number => Math.min(hertz, context.sampleRate / 2);
  let end = start;
  for (const { voice, from, to, seconds } of sound) {
    const at = end;
    end += seconds;
    if (from === 0) continue;
    const [source, outlet, pitch] = voiceOf(context, voice);
    pitch.setValueAtTime(playable(from), at).exponentialRampToValueAtTime(playable(to), end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(VOLUMES[voice], at + Math.min(ATTACK_SECONDS, seconds / 2))
      .linearRampToValueAtTime(VOLUMES[voice] * 0.6, at + seconds * 0.6)
      .linearRampToValueAtTime(0, end);
    outlet.connect(envelope).connect(output);
    source.onended = () => envelope.disconnect();
    source.start(at);
    source.stop(end);
  }
  return end;
}

export class Speaker {
  private context: AudioContext | null = null;
  private output: AudioNode | null = null;
  private muted = false;
  /** When each sound that is playing ends. */
  private ends: number[] = [];

  get isMuted(): boolean {
    return this.muted;
  }

  /** Muting also cuts off what is playing. */
  set isMuted(isMuted: boolean) {
    this.muted = isMuted;
    if (!isMuted) return;
    this.output?.disconnect();
    this.output = null;
    this.ends = [];
  }

  /** Call it on a key or a click: until then a browser allows no sound. */
  wake(): void {
    if (typeof AudioContext === "undefined") return;
    this.context ??= new AudioContext();
    // Without a sound card the game is simply silent.
    if (this.context.state === "suspended") this.context.resume().catch(() => {});
  }

  play(sounds: readonly Sound[]): void {
    const { context } = this;
    if (this.muted || context?.state !== "running") return;
    if (!this.output) {
      this.output = new DynamicsCompressorNode(context);
      this.output.connect(context.destination);
    }
    this.ends = this.ends.filter((end) => end > context.currentTime);
    for (const sound of sounds.slice(0, SOUNDS_AT_ONCE - this.ends.length)) {
      this.ends.push(schedule(sound, this.output, context.currentTime));
    }
  }
}

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Trace } from "../../core/report/views";
import { describeStep } from "../charts/cost-plot";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";

interface Props {
  trace: Trace;
  step: number;
  onStep: (step: number) => void;
}

/** A run plays in about this long, unless it is so short that each step would get more than `SLOWEST_STEP_MS`. */
const PLAY_MS = 5000;
const SLOWEST_STEP_MS = 250;

export function Player({ trace, step, onStep }: Props): JSX.Element {
  const last = trace.iterations.length - 1;
  const [played, setPlayed] = useState<Trace | null>(null);
  const playing = played === trace && step < last;

  useEffect(() => {
    if (!playing) return undefined;
    const timer = setTimeout(() => onStep(step + 1), Math.min(SLOWEST_STEP_MS, PLAY_MS / last));
    return () => clearTimeout(timer);
  }, [playing, step]);

  const toggle = (): void => {
    setPlayed(playing ? null : trace);
    if (step === last) onStep(0);
  };

  const scrub = (to: number): void => {
    setPlayed(null);
    onStep(to);
  };

  return (
    <div class="player">
      <Button class="primary" unavailable={last === 0} onClick={toggle}>
        <Icon name={playing ? "pause" : "play"} />
        {playing ? "Pause" : "Play"}
      </Button>
      <input
        type="range"
        aria-label="Step of the descent"
        aria-valuetext={describeStep(trace, step)}
        min={0}
        max={last}
        value={step}
        onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
      />
      <span class="step">{describeStep(trace, step)}</span>
    </div>
  );
}

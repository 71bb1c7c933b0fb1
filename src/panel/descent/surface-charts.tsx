import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { DescentView, Surface } from "../../core/report/views";
import { Chart } from "../charts/chart";
import { useKept, usePanel } from "../context";
import { change } from "../host";
import { SelectField, TextField, type Options } from "../widgets/fields";
import { anyNumber } from "../widgets/syntax";
import { digitsToResolve } from "../wording";
import { reachOf } from "./surface";
import { contourPlot, meshPlot, parabolaPlot } from "./surface-plots";

interface Props {
  view: DescentView;
  surface: Surface;
}

/** The contours of J, or its parabola where there is one parameter. */
export function ContourChart({ view, surface, step }: Props & { step: number }): JSX.Element {
  const single = surface.axes.length === 1;
  const reach = reachOf(surface, view.trace);
  const { plot, steps } = useMemo(() => {
    const names = axisNames(view, surface);
    return single
      ? parabolaPlot(surface, reach, names[0], view.trace.optimum ?? 0)
      : contourPlot(surface, reach, names);
  }, [view]);

  // A click is no more exact than a pixel, so its further digits would only clutter the setting.
  const round = (value: number): number => Number(value.toPrecision(digitsToResolve(Math.abs(value), reach / 20)));
  const reading = single ? "Descent slides down the curve." : "J is equal along each ring; a narrow valley is slow.";
  return (
    <Chart
      title={single ? "Cost curve" : "Contours of J"}
      hint={`${reading} Click to start from there.`}
      note={view.parameters.length > 2 ? "The other parameters are held at their optimum." : undefined}
      plot={plot}
      mark={steps[step]}
      onPlace={(point) => moveStart(view, surface.axes, point.map(round))}
      size="square"
    />
  );
}

export function MeshChart({ view, surface, step }: Props & { step: number }): JSX.Element {
  const [degrees, setDegrees] = useKept("turn", 35);
  const { plot, steps } = useMemo(
    () => meshPlot(surface, reachOf(surface, view.trace), axisNames(view, surface), degrees),
    [view, degrees],
  );
  return (
    <Chart
      title="Surface of J"
      hint="Height is the cost, and descent runs downhill."
      plot={plot}
      mark={steps[step]}
      size="tall"
    >
      <label class="turn">
        Turn
        <input
          type="range"
          min={5}
          max={355}
          step={10}
          value={degrees}
          onInput={(event) => setDegrees(event.currentTarget.valueAsNumber)}
        />
      </label>
    </Chart>
  );
}

/** Chooses the two parameters, and sets the start from the keyboard. */
export function StartControls({ view, surface, onAxes }: Props & { onAxes: (axes: number[]) => void }): JSX.Element {
  const { axes } = surface;
  const { settings } = usePanel();
  const options: Options<number> = view.parameters.map(({ index, term }) => [index, term]);
  const choose = (axis: number, index: number): void =>
    onAxes(axes[1 - axis] === index ? axes.toReversed() : axes.with(axis, index));

  return (
    <div class="fields whole-row">
      {options.length > 2 &&
        ["Across", "Up"].map((label, axis) => (
          <SelectField
            key={label}
            label={label}
            value={axes[axis]}
            options={options}
            onChange={(index) => choose(axis, index)}
          />
        ))}
      {axisNames(view, surface).map((name, axis) => (
        <TextField
          key={name}
          label={`Start ${name}`}
          value={settings.start?.[axes[axis]]}
          syntax={anyNumber}
          placeholder="0"
          onChange={(value) => moveStart(view, [axes[axis]], [value ?? 0])}
        />
      ))}
      {settings.start && (
        <button class="link" onClick={() => change({ start: null })}>
          Start from zeros
        </button>
      )}
    </div>
  );
}

function axisNames({ parameters }: DescentView, { axes }: Surface): string[] {
  return axes.map((axis) => `θ ${parameters.find(({ index }) => index === axis)?.term}`);
}

function moveStart({ start }: DescentView, axes: number[], values: number[]): void {
  change({ start: start.map((value, index) => values[axes.indexOf(index)] ?? value) });
}

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Legend } from "./legend";
import { Painter } from "./painter";
import type { Plot, Point } from "./plot";
import { nearestTarget, targetAfterKey } from "./targets";

export interface ChartProps {
  title: string;
  /** One line on how to read it. */
  hint: string;
  /** Says that only a sample is drawn. */
  note?: string;
  /** Must keep its identity for as long as it is unchanged, or each render lays it out again. */
  plot: Plot;
  /** A place to ring. */
  mark?: Point;
  size?: "tall" | "square";
  /** What a click or Enter on one of the plot's targets does. */
  pick?: { does: string; run: (target: number) => void };
  /** Follows the description of the target that is visited. */
  detail?: (target: number) => ComponentChildren;
  /** A click anywhere between the axes. The caller offers another way for the keyboard. */
  onPlace?: (point: Point) => void;
  /** Controls, beside the title. */
  children?: ComponentChildren;
}

export function Chart({
  title,
  hint,
  note,
  plot,
  mark,
  size,
  pick,
  detail,
  onPlace,
  children,
}: ChartProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter | null>(null);
  const [visit, setVisit] = useState<{ plot: Plot; target: number } | null>(null);
  const { targets } = plot;
  const active = visit?.plot === plot ? visit.target : null;

  useLayoutEffect(() => {
    if (canvas.current) painter.current = new Painter(canvas.current);
    return () => painter.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const marks = mark ? [mark] : [];
    if (targets && active !== null) marks.push([targets.x[active], targets.y[active]]);
    painter.current?.show(plot, marks);
  });

  const goTo = (target: number | null): void => {
    if (target !== active) setVisit(target === null ? null : { plot, target });
  };

  const targetUnder = ({ offsetX, offsetY }: MouseEvent): number | null => {
    const shown = painter.current;
    return shown && targets ? nearestTarget(targets, [offsetX, offsetY], (point) => shown.toPixel(point)) : null;
  };

  const onClick = (event: MouseEvent): void => {
    const target = targetUnder(event);
    if (target !== null) pick?.run(target);
    const place = painter.current?.fromPixel([event.offsetX, event.offsetY]);
    if (place) onPlace?.(place);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && active !== null) pick?.run(active);
    if (event.key === "Escape") goTo(null);
    const next = targets ? targetAfterKey(targets, active, event.key) : null;
    if (next === null) return;
    event.preventDefault();
    goTo(next);
  };

  const axes = plot.x.label === null ? "" : `: ${plot.y.label} against ${plot.x.label}`;
  const keys = targets ? ` Arrow keys visit the points.${pick ? ` Enter ${pick.does}.` : ""}` : "";

  return (
    <figure class={`chart ${size ?? ""}`}>
      <div class="chart-title">
        <h2 title={title}>{title}</h2>
        {children}
      </div>
      <div class="chart-area">
        <AxisName direction="y" name={plot.y.label} />
        <div class="canvas-box">
          <canvas
            ref={canvas}
            class={onPlace ? "placing" : pick && active !== null ? "picking" : undefined}
            role="img"
            aria-label={`${title}${axes}.${keys}`}
            tabIndex={targets ? 0 : undefined}
            onMouseMove={(event) => goTo(targetUnder(event))}
            onMouseLeave={() => goTo(null)}
            onBlur={() => goTo(null)}
            onClick={onClick}
            onKeyDown={onKeyDown}
          />
        </div>
        <AxisName direction="x" name={plot.x.label} />
      </div>
      <div class="chart-end">
        <div class="readout" aria-live="polite">
          {active !== null && targets?.describe(active)}
          {active !== null && detail?.(active)}
        </div>
        <Legend series={plot.series} />
        <p class="hint">
          {hint} {note}
        </p>
      </div>
    </figure>
  );
}

/** Outside the canvas, where a long name can be cut short and still be read on hover. */
function AxisName({ direction, name }: { direction: "x" | "y"; name: string | null }): JSX.Element {
  return (
    <span class={`axis-name axis-${direction}`} title={name ?? undefined}>
      {name}
    </span>
  );
}

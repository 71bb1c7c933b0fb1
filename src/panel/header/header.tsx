import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { hasModel, reportOrFailure } from "../../core/report/outcome";
import { EXPORT_FORMATS } from "../../core/report/protocol";
import { usePanel } from "../context";
import { host, run } from "../host";
import type { Result } from "../state";
import { Button } from "../widgets/button";
import { Disclosure } from "../widgets/disclosure";
import { Adjustments } from "./adjustments";
import { ColumnsMenu } from "./columns-menu";
import { FormulaBox } from "./formula-box";
import { SolverSettings } from "./solver-settings";
import { TargetPicker } from "./target-picker";

type Drawer = "Columns" | "Solver settings" | "Export";

/** The controls of the model. They stay usable when the fit has failed, since they are the way out. */
export function Header({ result }: { result: Result }): JSX.Element {
  const { settings } = usePanel();
  const { fit, canUndo, canReset } = result;
  const report = "report" in fit ? fit.report : null;
  const lacksModel = report === null || !hasModel(report);
  const [drawer, setDrawer] = useState<Drawer | null>(null);
  const header = useRef<HTMLElement>(null);

  // Drawers push the results down instead of covering them, so that each change can be watched.
  const opener = (name: Drawer, quiet?: boolean): JSX.Element => (
    <Disclosure label={name} quiet={quiet} open={drawer === name} onToggle={(open) => setDrawer(open ? name : null)} />
  );

  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing || drawer === null) return;
    header.current?.querySelector<HTMLElement>("button[aria-expanded=true]")?.focus();
    setDrawer(null);
  };

  return (
    <header ref={header} onKeyDown={closeOnEscape}>
      <div class="bar">
        <FormulaBox
          formula={settings.formula ?? reportOrFailure(fit).formula ?? ""}
          columns={fit.columns}
          invalid={"failure" in fit && fit.failure.span !== null}
        />
        {opener("Columns")}
        {opener("Solver settings")}
      </div>
      {drawer === "Columns" && <ColumnsMenu columns={fit.columns} hasIntercept={fit.hasIntercept} />}
      {drawer === "Solver settings" && <SolverSettings columns={fit.columns} report={report} />}
      <div class="bar">
        <TargetPicker columns={fit.columns} guessed={report?.target.guessed ?? false} />
        <div class="commands">
          <Button
            class="quiet"
            title="Undo the last change to the model"
            unavailable={!canUndo}
            onClick={() => run("undo")}
          >
            Undo
          </Button>
          <Button
            class="quiet"
            title="Put every setting back to its default"
            unavailable={!canReset}
            onClick={() => run("reset")}
          >
            Reset
          </Button>
          <Button class="quiet" unavailable={lacksModel} onClick={() => run("save-model")}>
            Save Model
          </Button>
          {opener("Export", true)}
        </div>
      </div>
      {drawer === "Export" && <ExportMenu unavailable={lacksModel} />}
      <Adjustments rows={report?.rows} />
    </header>
  );
}

function ExportMenu({ unavailable }: { unavailable: boolean }): JSX.Element {
  return (
    <div class="drawer bar">
      {EXPORT_FORMATS.map(({ format, label }) => (
        <Button key={format} unavailable={unavailable} onClick={() => host.postMessage({ type: "export", format })}>
          {label}
        </Button>
      ))}
    </div>
  );
}

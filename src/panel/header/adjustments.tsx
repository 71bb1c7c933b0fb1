import type { JSX } from "preact";
import type { RowAccount } from "../../core/report/report";
import { usePanel } from "../context";
import { change } from "../host";
import { Chip, without } from "../widgets/chip";

/** Excluded rows and silenced rules. They change what the result says, so they are never out of sight. */
export function Adjustments({ rows }: { rows: RowAccount | undefined }): JSX.Element | null {
  const { settings, work } = usePanel();
  const { exclude = [], silence = [] } = settings;
  if (exclude.length + silence.length === 0) return null;
  // While a fit is under way, the report's list may not be the settings' any more.
  const places = work !== null && rows?.excluded.length !== exclude.length ? undefined : rows?.excluded;

  return (
    <ul class="chips" aria-label="Excluded rows and silenced rules">
      {exclude.map((exclusion, index) => {
        const { line, text, found } = places?.[index] ?? { ...exclusion, found: true };
        return (
          <Chip
            key={`row ${index}`}
            text={found ? `Line ${line} excluded` : `Excluded row not found (was line ${line})`}
            detail={text}
            undo={`Stop excluding line ${line}`}
            onRemove={() => change({ exclude: without(exclude, index) })}
          />
        );
      })}
      {silence.map((code, index) => (
        <Chip
          key={code}
          text={`${code} silenced`}
          undo={`Report ${code} again`}
          onRemove={() => change({ silence: without(silence, index) })}
        />
      ))}
    </ul>
  );
}

import type { JSX } from "preact";
import { usePanel } from "../context";
import { change, run } from "../host";
import { Chip } from "../widgets/chip";
import { TextField } from "../widgets/fields";
import { wholeNumber } from "../widgets/syntax";

/** Validation by folds, or on a second file. */
export function ValidationControls(): JSX.Element {
  const { validation, folds } = usePanel().settings;
  return (
    <>
      {validation === undefined ? (
        <TextField
          label="Folds"
          value={folds}
          syntax={wholeNumber(2)}
          placeholder="auto"
          onChange={(value) => change({ folds: value })}
        />
      ) : (
        <ul class="chips">
          <Chip
            text={`Validating on ${fileName(validation)}`}
            detail={validation}
            undo="Go back to cross-validation"
            onRemove={() => change({ validation: null })}
          />
        </ul>
      )}
      <button onClick={() => run("choose-validation")}>Validate on a File…</button>
    </>
  );
}

/** The last part of a URI, without its percent-escapes. */
function fileName(uri: string): string {
  const name = uri.slice(uri.lastIndexOf("/") + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    // A stray `%` is no escape.
    return name;
  }
}

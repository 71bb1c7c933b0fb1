import type { JSX } from "preact";
import { formatNumber } from "../../core/format";
import type { PredictView } from "../../core/report/views";
import { useKept } from "../context";
import { run } from "../host";
import { useView } from "../use-view";
import { Field, optionsOf, SelectField } from "../widgets/fields";
import { ListEnd, SearchBox, useLongList } from "../widgets/long-list";
import { Notice } from "../widgets/message";
import { ViewFrame } from "../widgets/view-frame";
import { digitsToResolve, formatRange } from "../wording";

type Input = PredictView["inputs"][number];

const FIRST_INPUTS = 24;

export function PredictTab(): JSX.Element {
  const [typed, setTyped] = useKept("prediction inputs", new Map<string, string>());
  const asked = useView("predict", { values: [...typed].map(([name, value]) => ({ name, value })) });
  return (
    <>
      <ViewFrame asked={asked}>
        {(view) => (
          <>
            <Prediction view={view} />
            <Inputs
              inputs={view.inputs}
              typed={typed}
              onType={(name, value) => setTyped(new Map(typed).set(name, value))}
            />
          </>
        )}
      </ViewFrame>
      <section class="part">
        <h2>Many rows at once</h2>
        <p class="hint">
          Pick a table with the same column names. It opens as a new document, with a prediction and its interval added
          to each row.
        </p>
        <button onClick={() => run("predict-file")}>Predict a File…</button>
      </section>
    </>
  );
}

function Prediction({ view: { target, prediction, lower, upper, notes } }: { view: PredictView }): JSX.Element {
  return (
    <div class="prediction" role="status">
      <p class="hint">Predicted {target}</p>
      <p class="predicted">{prediction === null ? "No prediction" : formatPrediction(prediction, upper)}</p>
      {lower !== null && <p>95% prediction interval: {formatRange(lower, upper)}</p>}
      {notes.map(({ severity, message }) => (
        <Notice key={message} severity={severity} text={message} />
      ))}
    </div>
  );
}

/** Down to the cents of a price, and further for a small or very certain value. */
function formatPrediction(prediction: number, upper: number | null): string {
  const margin = (upper ?? Infinity) - prediction;
  return formatNumber(prediction, Math.max(5, digitsToResolve(Math.abs(prediction), Math.min(0.1, margin))));
}

interface InputsProps {
  inputs: Input[];
  typed: Map<string, string>;
  onType: (name: string, value: string) => void;
}

function Inputs({ inputs, typed, onType }: InputsProps): JSX.Element {
  const list = useLongList(inputs, ({ name }) => name, FIRST_INPUTS);
  return (
    <>
      <div class="bar spread">
        <p class="hint">Each feature holds a typical value until you change it.</p>
        {(inputs.length > FIRST_INPUTS || list.search !== "") && <SearchBox list={list} label="Search features" />}
      </div>
      <div class="fields roomy">
        {list.shown.map((input) => (
          <InputField
            key={input.name}
            input={{ ...input, value: typed.get(input.name) ?? input.value }}
            onType={(value) => onType(input.name, value)}
          />
        ))}
      </div>
      <ListEnd list={list} />
    </>
  );
}

function InputField({ input, onType }: { input: Input; onType: (value: string) => void }): JSX.Element {
  const { name, value, levels, range } = input;
  if (levels.length > 0)
    return <SelectField label={name} value={value} options={optionsOf(levels)} onChange={onType} />;
  return (
    <Field label={name}>
      {(id) => (
        <>
          <input
            id={id}
            type="text"
            autocomplete="off"
            spellcheck={false}
            aria-describedby={`${id}-range`}
            value={value}
            onInput={(event) => onType(event.currentTarget.value)}
          />
          <span id={`${id}-range`} class="hint">
            {range}
          </span>
        </>
      )}
    </Field>
  );
}

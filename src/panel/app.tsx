import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { reportOrFailure } from "../core/report/outcome";
import type { Tab } from "../core/report/protocol";
import { PanelContext } from "./context";
import { DataTab } from "./data/data-tab";
import { DescentTab } from "./descent/descent-tab";
import { Header } from "./header/header";
import { host, listen } from "./host";
import { keepFocus } from "./keep-focus";
import { Findings } from "./overview/findings";
import { OverviewTab } from "./overview/overview-tab";
import { PredictTab } from "./predict/predict-tab";
import { Progress } from "./progress";
import { ResidualsTab } from "./residuals/residuals-tab";
import { initialState, nextState, type Result } from "./state";
import { FailureNotice } from "./summary/failure-notice";
import { Summary } from "./summary/summary";
import { TabBar } from "./tab-bar";
import { TuneTab } from "./tune/tune-tab";

export function App(): JSX.Element {
  const [state, dispatch] = useReducer(nextState, initialState(host.getState()?.tab));
  const { file, result, work, tab } = state;
  const uri = file?.uri;

  useLayoutEffect(() => {
    host.postMessage({ type: "ready" });
    return listen(dispatch);
  }, []);

  useEffect(keepFocus, []);

  useEffect(() => {
    if (uri !== undefined) host.setState({ uri, tab });
  }, [uri, tab]);

  const showTab = (next: Tab): void => dispatch({ type: "show", tab: next, compareRates: false });

  return (
    <PanelContext.Provider value={state}>
      <main class="app" data-revision={result?.revision} aria-busy={work !== null}>
        <h1 class="unseen">Regression{file && ` on ${file.name}`}</h1>
        {result && <ResultPage result={result} tab={tab} onTab={showTab} />}
      </main>
      {work && <Progress work={work} replacing={result !== null} />}
    </PanelContext.Provider>
  );
}

function ResultPage({ result, tab, onTab }: { result: Result; tab: Tab; onTab: (tab: Tab) => void }): JSX.Element {
  const { fit } = result;
  const { findings } = reportOrFailure(fit);
  return (
    <>
      <Header result={result} />
      <div class="outcome">
        {"report" in fit ? <Summary report={fit.report} /> : <FailureNotice failure={fit.failure} />}
      </div>
      <TabBar current={tab} findings={findings} onChoose={onTab} />
      <div id="tab-panel" class="outcome" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <TabContent fit={fit} tab={tab} />
      </div>
    </>
  );
}

function TabContent({ fit, tab }: { fit: Result["fit"]; tab: Tab }): JSX.Element {
  if (tab === "data") return <DataTab />;
  if ("failure" in fit) {
    return (
      <>
        <p class="hint">There is no model to show. The Data tab shows how the file was read.</p>
        <Findings findings={fit.failure.findings} />
      </>
    );
  }
  switch (tab) {
    case "overview":
      return <OverviewTab report={fit.report} view={fit.overview} />;
    case "descent":
      return <DescentTab report={fit.report} />;
    case "residuals":
      return <ResidualsTab />;
    case "tune":
      return <TuneTab report={fit.report} columns={fit.columns} />;
    case "predict":
      return <PredictTab />;
  }
}

import type { JSX } from "preact";
import type { Finding } from "../core/findings/finding";
import { formatCount } from "../core/format";
import { TABS, type Tab } from "../core/report/protocol";
import { Icon } from "./widgets/icon";

interface Props {
  current: Tab;
  findings: Finding[];
  onChoose: (tab: Tab) => void;
}

export function TabBar({ current, findings, onChoose }: Props): JSX.Element {
  const problems = findings.filter(({ severity }) => severity !== "info");

  const onKeyDown = (event: KeyboardEvent): void => {
    const at = TABS.indexOf(current);
    const places: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 };
    const next = event.key in places ? TABS.at(places[event.key]) : undefined;
    if (!next) return;
    event.preventDefault();
    onChoose(next);
    document.getElementById(`tab-${next}`)?.focus();
  };

  const showFindings = (): void => {
    onChoose("overview");
    requestAnimationFrame(() => document.getElementById("findings")?.focus());
  };

  return (
    <div class="tab-bar">
      <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
        {TABS.map((tab) => (
          <button
            key={tab}
            id={`tab-${tab}`}
            role="tab"
            aria-selected={tab === current}
            aria-controls="tab-panel"
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChoose(tab)}
          >
            {tab[0].toUpperCase() + tab.slice(1)}
          </button>
        ))}
      </div>
      {problems.length > 0 && (
        <button class="quiet" title={`Show ${formatCount(problems.length, "problem")}`} onClick={showFindings}>
          <Icon name={problems.some(({ severity }) => severity === "error") ? "error" : "warning"} />
          {problems.length}
          <span class="unseen"> to look at</span>
        </button>
      )}
    </div>
  );
}

import type { ComponentChildren, JSX } from "preact";
import type { Severity } from "../../core/findings/finding";
import { Icon } from "./icon";

/** Plain text in which the names between backticks are shown as code. */
export function Message({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]*)`/);
  return <>{parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}

interface NoticeProps {
  severity: Severity;
  text: string;
  children?: ComponentChildren;
}

/** A message beside the icon of its severity, above whatever can be done about it. */
export function Notice({ severity, text, children }: NoticeProps): JSX.Element {
  return (
    <div class="notice">
      <Icon name={severity} />
      <div>
        <p>
          <span class="unseen">{severity}: </span>
          <Message text={text} />
        </p>
        {children}
      </div>
    </div>
  );
}

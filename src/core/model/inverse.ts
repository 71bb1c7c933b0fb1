import { binary, call, number, printExpression, referencesIn, type Expression } from "../design/expression";

/** Stands for the model's output in an inverse. No column has an empty name. */
const OUTPUT: Expression = { kind: "column", name: "" };

/**
 * What takes a prediction of a transformed target, such as log(y + 1), back to its column's own units. Null where
 * nothing can: the target is made of several cells, or its transform is not one-to-one.
 */
export function inverseOf(target: Expression, output: Expression = OUTPUT): Expression | null {
  if (target.kind === "column") return output;
  if (target.kind === "number" || referencesIn(target).length !== 1) return null;
  if (target.kind === "call") {
    const undone = {
      log: call("exp", output),
      log2: binary(number(2), "^", output),
      log10: binary(number(10), "^", output),
      exp: call("log", output),
      sqrt: binary(positivePart(output), "^", number(2)),
    }[target.name as string];
    return undone ? inverseOf(target.argument, undone) : null;
  }

  const { left, operator, right } = target;
  const onLeft = referencesIn(left).length === 1;
  const [inner, constant] = onLeft ? [left, right] : [right, left];
  switch (operator) {
    case "+":
      return inverseOf(inner, binary(output, "-", constant));
    case "*":
      return inverseOf(inner, binary(output, "/", constant));
    case "-":
      return inverseOf(inner, onLeft ? binary(output, "+", constant) : binary(constant, "-", output));
    case "/":
      return inverseOf(inner, onLeft ? binary(output, "*", constant) : binary(constant, "/", output));
    case "^": {
      // A whole power may have had a negative base, whose sign is lost or whose root cannot be taken.
      const isRoot = onLeft && constant.kind === "number" && !Number.isInteger(constant.value);
      return isRoot ? inverseOf(inner, binary(positivePart(output), "^", binary(number(1), "/", constant))) : null;
    }
  }
}

/** What a prediction is of. */
export function predictedName(target: Expression): string {
  return inverseOf(target) ? referencesIn(target)[0].name : printExpression(target);
}

/** max(x, 0): no root is negative, so the nearest that one can come to a negative prediction is zero. */
function positivePart(x: Expression): Expression {
  return binary(binary(x, "+", call("abs", x)), "/", number(2));
}

import type { Basis } from "../design/basis";
import type { Settings } from "../settings";
import type { Matrix } from "../solve/matrix";
import { momentsOfSummary, userFactor, type Moments, type Ranges } from "../solve/moments";
import { shortestSolution } from "../solve/pseudo-inverse";
import { overAllTerms, reduce } from "../solve/rank";
import { Ridge } from "../solve/ridge";
import { chooseScaling, scaleFactor, toWeights } from "../solve/scaling";
import type { Summary } from "../solve/summary";
import { centredWeights, inFileUnits, UserTerms } from "../solve/user-terms";

export type TrainingSettings = Pick<Settings, "scale" | "scaleTarget" | "singular">;

/** Some of the basis's terms, to be tried at each of some λ. */
export interface Candidates {
  terms: number[];
  lambdas: number[];
}

/** Fits models to some training rows, which alone decide the rank and the scaling. */
export class Trainer {
  private user: Matrix | undefined;
  private moments: Moments | undefined;

  constructor(
    private readonly basis: Basis,
    private readonly summary: Summary,
    private readonly ranges: Ranges | null,
    private readonly settings: TrainingSettings,
  ) {}

  /** The weights on the centred terms for each λ. */
  train({ terms, lambdas }: Candidates): Float64Array[] {
    const penalties = lambdas.filter((lambda) => lambda > 0);
    const ridges = penalties.length > 0 ? this.ridges(terms, penalties) : [];
    return lambdas.map((lambda) => ridges[penalties.indexOf(lambda)] ?? this.unpenalised(terms));
  }

  private ridges(terms: number[], lambdas: number[]): Float64Array[] {
    const { basis, summary } = this;
    this.user ??= userFactor(basis, summary);
    this.moments ??= momentsOfSummary(basis, summary, this.user);
    const scaling = chooseScaling(basis, terms, this.moments, this.ranges, this.settings);
    const ridge = new Ridge(scaleFactor(scaling, this.user), basis.intercept);
    return ridge.solveEach(lambdas).map((theta) => toWeights(scaling, theta));
  }

  private unpenalised(terms: number[]): Float64Array {
    const { basis } = this;
    const reduction = reduce(basis, this.summary, terms);
    const weights = overAllTerms(basis, reduction.kept, reduction.solution);
    if (this.settings.singular !== "pinv" || reduction.dropped.length === 0) return weights;
    weights[0] += basis.target.centre / basis.target.unit;
    const estimates = inFileUnits(basis, new UserTerms(basis, reduction).map(weights));
    return centredWeights(basis, shortestSolution(basis, reduction, estimates));
  }
}

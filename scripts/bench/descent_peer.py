"""The baselines beyond a plain fit. Each regresses the last column of a CSV on the others, standardised.

usage: python descent_peer.py batch|stochastic FILE
"""

import sys

import numpy as np
import polars as pl

data = pl.read_csv(sys.argv[2]).to_numpy()
x, y = data[:, :-1], data[:, -1]
x = (x - x.mean(0)) / x.std(0, ddof=1)

if sys.argv[1] == "batch":
    x = np.asfortranarray(np.column_stack([np.ones(len(y)), x]))
    theta = np.zeros(x.shape[1])
    for _ in range(1500):
        theta -= 0.01 / len(y) * (x.T @ (x @ theta - y))
else:
    from sklearn.linear_model import SGDRegressor

    theta = SGDRegressor(penalty=None, max_iter=5, tol=None, random_state=1).fit(x, y).coef_
print(theta[1])

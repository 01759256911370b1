"""The figures that the two papers report, on their own data."""

#: Nielsen et al.: MAE on a scale of 1 to 4 with the overlap removed, by model and epochs or neighbours.
MAE = {
    ("svd", 20): 0.7238,
    ("svd", 30): 0.7524,
    ("knn", 10): 0.7438,
    ("knn", 23): 0.7479,
    ("knn", 40): 0.7532,
}

#: Nielsen et al.: percent of precision, diversity, recall and health, for 5, 10 and 15 bundles.
#: Two look like misprints: the health of Health+Pop and the precision of Eapp+Div, both for 15.
_BUNDLES = {
    "Equal": "70.86 67.99 27.46 53.60  80.13 67.94 31.02 54.30  81.12 67.79 42.25 51.50",
    "Div": "68.82 74.31 26.37 45.23  85.11 74.32 30.70 46.80  84.92 74.25 39.29 44.40",
    "Eapp": "70.31 68.03 27.46 52.34  80.08 67.96 31.03 53.90  81.07 67.81 38.81 50.81",
    "Pop": "52.30 69.42 23.97 33.30  84.89 69.42 28.68 33.02  86.62 69.40 35.33 33.20",
    "Health": "69.87 65.67 15.39 74.79  76.68 65.94 29.12 75.90  78.34 65.94 46.42 75.86",
    "Health+Div": "70.39 67.96 15.34 73.37  78.61 68.07 26.73 73.94  78.70 67.93 44.44 72.73",
    "Health+Pop": "59.32 62.85 14.45 70.38  78.35 68.75 25.40 71.58  79.69 68.51 45.04 51.63",
    "Health+Eapp": "72.44 62.87 24.19 54.95  78.15 66.41 25.99 55.60  79.91 66.26 41.46 55.96",
    "Eapp+Pop": "61.14 67.21 22.87 38.72  80.84 67.24 23.06 40.76  82.23 67.27 36.13 38.91",
    "Eapp+Div": "57.83 73.03 25.29 46.39  83.16 73.34 25.32 47.55  53.97 73.25 38.15 43.20",
    "Div+Pop": "57.94 70.10 22.21 41.08  84.96 70.14 22.55 41.55  86.84 70.11 36.34 40.92",
}
BUNDLES = {
    (k, preset): {
        metric: round(float(percent) / 100, 4)
        for metric, percent in zip(("precision", "diversity", "recall", "health"), four.split(), strict=True)
    }
    for preset, figures in _BUNDLES.items()
    for k, four in zip((5, 10, 15), figures.split("  "), strict=True)
}

#: Nielsen et al.: how the health scores correlate across recipes.
AGREEMENT = {
    ("WHO", "FSA"): {"pearson": 0.298, "spearman": 0.298},
    ("WHO", "dinner pyramid"): {"pearson": -0.005, "spearman": -0.007},
    ("WHO", "week pyramid"): {"pearson": 0.003, "spearman": 0.049},
    ("FSA", "dinner pyramid"): {"pearson": 0.019, "spearman": 0.015},
    ("FSA", "week pyramid"): {"pearson": 0.012, "spearman": -0.018},
    ("dinner pyramid", "week pyramid"): {"pearson": 0.461, "spearman": 0.486},
}

#: Nezis et al.: by the length of the list and its order.
RERANKING = {
    (5, "similarity"): {"map": 0.0016, "fsa": 10.483},
    (10, "similarity"): {"map": 0.0019, "fsa": 9.475},
    (15, "similarity"): {"map": 0.0021, "fsa": 9.213},
    (5, "FSA"): {"map": 0.0012, "fsa": 8.739},
    (10, "FSA"): {"map": 0.0015, "fsa": 7.906},
    (15, "FSA"): {"map": 0.0017, "fsa": 7.659},
}

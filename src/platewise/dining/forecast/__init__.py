"""Daily demand: forecasts with intervals, their backtest, and how much to prepare."""

"""Restaurant search, review sentiment, dish estimates, demand forecasts and trends."""

"""The route sweep: its options, the crawl over a site, and the work on each route."""

"""The English models: `en`, from open data, and `en-switchboard`, for research."""

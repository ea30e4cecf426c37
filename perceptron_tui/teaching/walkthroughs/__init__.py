"""The walkthroughs that ship with the app, one TOML file each."""

"""Model folders: manifests, lookup and download."""

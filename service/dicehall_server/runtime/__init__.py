"""Starting and stopping: secrets from files, ports, workers and the local Redis."""

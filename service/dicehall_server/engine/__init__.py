"""What the calls of a process share: the write loop, the scheduler, watches and the feed."""

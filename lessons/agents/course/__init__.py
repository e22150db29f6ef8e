"""The agents that write a course: describer, planner, writer and activity maker. They store nothing."""

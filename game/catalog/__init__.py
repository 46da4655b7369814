"""Ship and scenario files, and the entities that they become."""

"""What a dish on a menu probably holds, from its name and description alone."""

"""From nutrients and food groups to health scores."""

"""These modules define the lessons and take a learner through them."""

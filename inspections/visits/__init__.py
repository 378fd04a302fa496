"""The village's inspections: of a site during the work, and of its stormwater practices in the years after."""

# A starter for an ordinance that follows the state's models (Wis. Adm. Code ch. NR 152, appendices A and B). It was made
# from the Hales Corners pack, not from those models, and is a model-written paraphrase, not legal advice. It is nobody's
# law until a village has answered questions.yaml and checked the rest against its own text.
village: $village.name
title: $village.title
titles: {$office.role: $office.title}

procedure:
  files:
    supporting:
      label: Other files
      hint: Calculations, soil data, photos, or anything else that a plan refers to.
      required: false

appeals:
  cite: $appeals.section
  body: $appeals.body
  clock: {only_if: appeals.days, value: appeal}
  majority_of: $appeals.majority_of
  majority_cite: $appeals.section
  limits_work:
    cite: Wis. Stat. § 62.23(7)(e)
    finding: An appeal is pending, and may stay proceedings. What is the imminent peril, or what has the village attorney advised?

# Each is from Hales Corners' text, and is marked as unchecked until a village confirms or changes it.
figures:
  large_site_sqft: 43560
  stockpile_days: 7
  steep_slope_percent: 20
  pause_days: 14
  cover_percent: 70
  large_lake_acres: 5000
  large_stream_sqmi: 500
  small_infill_acres: 5
  woodland_a: 30
  woodland_b: 55
  woodland_c: 70
  woodland_d: 77
  grassland_a: 39
  grassland_b: 61
  grassland_c: 71
  grassland_d: 78
  cropland_a: 55
  cropland_b: 69
  cropland_c: 78
  cropland_d: 83
  low_connected_percent: 40
  high_connected_percent: 80
  low_area_cap: 0.01
  high_area_cap: 0.02
  slow_soil_in_hr: 0.6
  separation_roads_ft: 5
  separation_roofs_ft: 1
  separation_other_ft: 3
  conduit_upgradient_ft: 1000
  conduit_downgradient_ft: 100
  community_well_ft: 400
  outstanding_water_ft: 75
  stream_or_lake_ft: 50
  wetland_width_percent: 10
  least_wetland_ft: 10
  most_wetland_ft: 30
  channel_ft: 10
  small_channel_acres: 130
  busy_road_vehicles: 2500

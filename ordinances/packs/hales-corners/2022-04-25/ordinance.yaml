# Village of Hales Corners Code, chapter 445, articles VI and VII, as last amended by Ord. No. 22-02 on April 25, 2022.
# A model-written paraphrase, not legal advice. The village's own code governs.
village: Village of Hales Corners
title: Village Code chapter 445, articles VI and VII

readings:
  erosion_deemed_approval:
    cite: § 445-6.10C(1), (5)
    question: When is an unanswered erosion control application deemed approved?
    conflict: >-
      Paragraph (1) gives the village ten business days to tell the applicant its decision. Paragraph (5) treats
      silence for five business days after a required submittal as approval. The text does not say whether the five
      days apply to the application itself, or only to information sent in later.
    default: ten_days
    options:
      ten_days:
        label: After ten business days
        effect: >-
          Staff aim to decide by day five, and see both dates. From day six, staff and the applicant are told that the
          applicant could argue that the plan is approved by default. Deemed approval is recorded when day ten ends.
      five_days:
        label: After five business days
        effect: Deemed approval is recorded when day five ends, and no decision can be given after that.

procedure:
  files:
    supporting:
      label: Other files
      hint: Calculations, soil data, photos, or anything else that a plan refers to.
      required: false

# The time to appeal is in article XVII, which we do not have, so it is a setting. The majority and the limit on work
# are from secondary sources on the statute.
appeals:
  cite: §§ 445-6.15, 445-7.16
  body: Board of Appeals
  majority_of: present
  majority_cite: Wis. Stat. § 62.23(7)(e)
  limits_work:
    cite: Wis. Stat. § 62.23(7)(e)
    finding: An appeal is pending, and may stay proceedings. What is the imminent peril, or what has the village attorney advised?

# Each of these is in more than one rule or sentence.
figures:
  structure_sqft: 100
  large_site_sqft: 43560
  stormwater_sqft: 43560
  rain_inches: 0.5
  soil_loss_tons: 5
  erosion_map_scale: 100
  erosion_contour_ft: 5
  pause_days: 14
  small_site_acres: 5
  new_percent: 80
  redevelopment_percent: 40
  slow_soil_in_hr: 0.6
  low_infiltration_percent: 90
  low_connected_percent: 40
  middle_infiltration_percent: 75
  high_connected_percent: 80
  high_infiltration_percent: 60
  separation_roads_ft: 5
  separation_roofs_ft: 1
  separation_other_ft: 3
  conduit_upgradient_ft: 1000
  conduit_downgradient_ft: 100
  community_well_ft: 400
  outstanding_water_ft: 75
  stream_or_lake_ft: 50
  channel_ft: 10
  least_wetland_ft: 10
  most_wetland_ft: 30

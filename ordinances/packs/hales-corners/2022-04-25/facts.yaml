facts:
  # Every application gives these (§ 445-6.11B(3)(a), (d)).
  activity: {always: true}
  site_sqft: {always: true}
  disturbed_sqft: {always: true}
  common_plan_sqft: {always: true}
  work_starts: {always: true}
  work_ends: {always: true}
  building_permit_ends:
    kind: date
    cite: § 445-6.10G
    label: Last day of the building permit
    question: If there is a building permit or another authorization to build, what is its last day?
    always: true
    optional: true
  federal_exemption:
    kind: yes_no
    cite: § 445-6.4A(2)(b)
    label: Claims a federal exemption
    question: Can you cite a federal law that exempts this project from a stormwater discharge permit?
    hint: Very few projects can. Being small is not enough.
    tick: You can cite a federal law that exempts it from a stormwater discharge permit. Very few projects can, and being small is not enough

  # A common plan counts as one construction site.
  large_site:
    kind: yes_no
    cite: §§ 445-6.5, 445-6.9
    label: ${figures.large_site_sqft:Area} or more is disturbed
    means: {any: [{fact: disturbed_sqft, at_least: $figures.large_site_sqft}, {fact: common_plan_sqft, at_least: $figures.large_site_sqft}]}
  stormwater_site:
    kind: yes_no
    cite: §§ 445-6.5, 445-7.4A(1)
    label: ${figures.stormwater_sqft:Area} or more is disturbed
    means: {any: [{fact: disturbed_sqft, at_least: $figures.stormwater_sqft}, {fact: common_plan_sqft, at_least: $figures.stormwater_sqft}]}
  # The state's own threshold, which the village cannot move.
  an_acre_or_more:
    kind: yes_no
    cite: § 445-6.5
    label: An acre or more is disturbed
    means: {any: [{fact: disturbed_sqft, at_least: one_acre}, {fact: common_plan_sqft, at_least: one_acre}]}
  one_acre: {kind: area, label: One acre, formula: 43560}
  five_acres: {kind: area, label: Five acres, formula: {product: [$figures.small_site_acres, one_acre]}}
  stand_alone_transportation:
    kind: yes_no
    label: Transportation work outside any common plan
    means: {all: [{fact: activity, is: transportation}, {fact: common_plan_sqft, at_most: 0}]}
  exempt_from_both_articles:
    kind: yes_no
    label: Farming, forestry or small routine upkeep
    means:
      any:
        - {fact: activity, is: [farming, silviculture]}
        - all: [{fact: activity, is: routine_maintenance}, {fact: disturbed_sqft, less_than: five_acres}]
  exempt_from_erosion_control:
    kind: yes_no
    label: Exempt from article VI
    means: {any: [exempt_from_both_articles, stand_alone_transportation]}
  # § 445-7.8D(3)(a) names no denominator. This takes the disturbed area, as § 445-7.4A(2)(a) does.
  connected_percent:
    kind: number
    unit: "%"
    label: Connected share of the disturbed area
    formula: {ratio: [{product: [100, connected_impervious_sqft]}, disturbed_sqft]}
  small_infill:
    kind: yes_no
    label: Infill of under ${figures.small_site_acres:words} acres
    means: {all: [{fact: development, is: infill}, {fact: site_sqft, less_than: five_acres}]}
  development: {options: {new: It is farmland or other undeveloped land, infill: "It is vacant, in the sewer service area, with development all around it", redevelopment: It has older development that this work replaces}}

  erosion_map_scale: {kind: number, of: plan, topic: The site map, unit: feet to the inch, more_than_zero: true, label: Scale of the erosion control map}
  erosion_contour_ft: {kind: number, of: plan, topic: The site map, unit: feet, more_than_zero: true, label: Contour interval of the erosion control map}
  stormwater_map_scale: {kind: number, of: plan, topic: The site maps, unit: feet to the inch, more_than_zero: true, label: Scale of the stormwater maps}
  stormwater_contour_ft: {kind: number, of: plan, topic: The site maps, unit: feet, more_than_zero: true, label: Contour interval of the stormwater maps}
  designer: {label: Professional engineer who certifies the plan}
  engineer_license: {kind: text, of: plan, topic: Who prepared it, cite: § 445-7.10A(9), label: Engineer's license number}
  tss_reduction_percent: {hint: "For an average year (Milwaukee's rain from March 28 to December 6, 1969), against no controls. For redevelopment, of the load from parking areas and roads."}
  infiltration_percent: {hint: "For the same average year: Milwaukee, 1969. Count runoff that is reused, or kept on a green roof."}
  peaks: {hint: "For each discharge point, one row for the 1-year storm and one for the 2-year."}

  older_standards:
    kind: yes_no
    of: plan
    topic: Older development
    label: The development being replaced was subject to NR 151's post-construction standards, on or after October 1, 2004
  older_tss_percent: {kind: number, of: plan, topic: Older development, unit: "%", most: 100, if_absent: 0, label: Reduction in suspended solids that the older development had to meet}

  no_infiltration: {kind: yes_no, of: plan, topic: Infiltration, label: The plan has no infiltration practice}
  nothing_infiltrated:
    kind: yes_no
    label: Nothing is infiltrated, by every figure that the plan gives
    means:
      all:
        - no_infiltration
        - not: {all: [{given: infiltration_area_sqft}, {fact: infiltration_area_sqft, more_than: 0}]}
        - not: {all: [{given: practices}, {some: practices, where: {fact: practice_type, is: infiltration_basin}}]}
  clay_horizon:
    kind: yes_no
    of: plan
    topic: Infiltration
    label: Within five feet under the practice lies sandy clay loam, clay loam, silty clay loam, sandy clay, silty clay or clay
  optional_sources_only:
    kind: yes_no
    of: plan
    topic: Infiltration
    label: All runoff is from sources whose infiltration is optional, such as commercial roads, or commercial parking of under 5,000 square feet
  prohibited_source:
    kind: yes_no
    of: plan
    topic: Limits on infiltration
    label: Runoff is infiltrated from a fueling or vehicle maintenance area, a Tier 1 industrial area, or Tier 2 storage or loading
  conduit_upgradient_ft: {kind: number, of: plan, topic: Limits on infiltration, unit: feet, optional: true, label: "How far upgradient of the nearest direct conduit to groundwater the practice is, if there is one"}
  conduit_downgradient_ft: {kind: number, of: plan, topic: Limits on infiltration, unit: feet, optional: true, label: "How far downgradient of the nearest direct conduit to groundwater the practice is, if there is one"}
  community_well_ft: {kind: number, of: plan, topic: Limits on infiltration, unit: feet, optional: true, label: "Distance to the nearest community well, if there is one"}
  home_or_farm_runoff: {kind: yes_no, of: plan, topic: Limits on infiltration, label: "Only runoff from one- or two-family homes or farmland is infiltrated, and not in a regional device"}
  contaminated_soil: {kind: yes_no, of: plan, topic: Limits on infiltration, label: The soil under the practice holds contaminants of concern}
  pretreated: {kind: yes_no, of: plan, topic: Limits on infiltration, label: Runoff from parking lots and new roads is pretreated before it is infiltrated}

  waters: {columns: [kind, setback_ft, width_ft, drainage_acres, water_exemption]}
  water_exemption:
    kind: choice
    of: row
    label: Exemption claimed
    optional: true
    options:
      crossing: A bridge, culvert or landing
      shoreland_structure: A structure under Wis. Stat. § 59.692(1v)
      no_runoff: No runoff from there enters the water
      piped_or_filled: Piped, or lawfully filled
  protective_area_disturbed: {kind: yes_no, of: plan, topic: Waters and wetlands, label: Ground in a protective area will be disturbed, near_water: Disturbs a protective area beside water}
  protective_cover_percent: {kind: number, of: plan, topic: Waters and wetlands, unit: "%", most: 100, label: "Plant cover to be established there, if so"}

  fueling_area: {kind: yes_no, of: plan, topic: Fueling and roads, label: The site has a fueling or vehicle maintenance area}
  swales: {kind: yes_no, of: plan, topic: Fueling and roads, label: The road or trail drains by vegetated swales}
  daily_traffic: {kind: number, of: plan, topic: Fueling and roads, unit: vehicles a day, if_absent: 0, label: Average traffic, hint: "For a busy road, its authority must ask the zoning administrator whether swales are enough (§ 445-7.8D(6)(b)[2])."}
  road_with_swales: {kind: yes_no, label: A transportation facility with swales, means: {all: [{fact: activity, is: transportation}, swales]}}

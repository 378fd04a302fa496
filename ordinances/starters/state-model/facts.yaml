facts:
  activity: {always: true}
  site_sqft: {always: true}
  disturbed_sqft: {always: true}
  common_plan_sqft: {always: true}
  work_starts: {always: true}
  work_ends: {always: true}
  building_permit_ends:
    only_if: erosion_term.or_building_permit
    kind: date
    cite: $erosion_sections.permit
    label: Last day of the building permit
    question: If there is a building permit or another authorization to build, what is its last day?
    always: true
    optional: true
  federal_exemption:
    kind: yes_no
    cite: $erosion_sections.applies
    label: Claims a federal exemption
    question: Can you cite a federal law that exempts this project from a stormwater discharge permit?
    hint: Very few projects can. Being small is not enough.
    tick: You can cite a federal law that exempts it from a stormwater discharge permit. Very few projects can, and being small is not enough

  # A common plan counts as one construction site.
  whole_disturbed_sqft:
    kind: area
    label: Area disturbed, with any larger development
    formula: {greatest: [disturbed_sqft, common_plan_sqft]}
  large_site:
    kind: yes_no
    label: ${figures.large_site_sqft:Area} or more is disturbed
    means: {fact: whole_disturbed_sqft, at_least: $figures.large_site_sqft}
  # The state's own threshold, which no village can move.
  an_acre_or_more: {kind: yes_no, label: An acre or more is disturbed, means: {fact: whole_disturbed_sqft, at_least: 43560}}
  held_to_figures:
    only_if: erosion_standards.from_sqft
    kind: yes_no
    label: Large enough for the limits on sediment
    means: {fact: whole_disturbed_sqft, at_least: $erosion_standards.from_sqft}
  moved_cuyd: {kind: number, unit: cubic yards, label: Soil dug out and fill placed, formula: {sum: [cut_cuyd, fill_cuyd]}}
  sediment_cut_percent: {kind: number, of: plan, topic: Sediment, unit: "%", most: 100, label: Cut in a year's sediment during the work}
  sediment_cuyd: {kind: number, of: plan, topic: Sediment, unit: cubic yards an acre, label: "Sediment that leaves the site, by volume"}
  stand_alone_transportation:
    kind: yes_no
    label: Transportation work outside any common plan
    means: {all: [{fact: activity, is: transportation}, {fact: common_plan_sqft, at_most: 0}]}
  connected_percent:
    kind: number
    unit: "%"
    label: Connected share of the disturbed area
    formula: {ratio: [{product: [100, connected_impervious_sqft]}, disturbed_sqft]}
  small_infill:
    kind: yes_no
    label: Infill of under ${figures.small_infill_acres} acres
    means: {all: [{fact: development, is: infill}, {fact: site_sqft, less_than: {product: [$figures.small_infill_acres, 43560]}}]}
  development: {options: {new: It is farmland or other undeveloped land, infill: "It is vacant, in the sewer service area, with development all around it", redevelopment: It has older development that this work replaces}}

  erosion_map_scale: {kind: number, of: plan, topic: The site map, unit: feet to the inch, more_than_zero: true, label: Scale of the erosion control map}
  erosion_contour_ft: {kind: number, of: plan, topic: The site map, unit: feet, more_than_zero: true, label: Contour interval of the erosion control map}
  stormwater_map_scale: {kind: number, of: plan, topic: The site maps, unit: feet to the inch, more_than_zero: true, label: Scale of the stormwater maps}
  stormwater_contour_ft: {kind: number, of: plan, topic: The site maps, unit: feet, more_than_zero: true, label: Contour interval of the stormwater maps}
  designer: {label: Professional engineer who certifies the plan}
  engineer_license: {kind: text, of: plan, topic: Who prepared it, cite: $stormwater_sections.plan, label: Engineer's license number}
  tss_reduction_percent:
    hint:
      first_of:
        - only_if: stormwater_solids.of_paving
          value: For an average year, against no controls. For redevelopment, count only what comes off parking and roads.
        - For an average year, against no controls.
  infiltration_percent: {hint: "For an average year. Count runoff that is reused, or kept on a green roof."}
  peaks: {hint: "For each discharge point, one row for each storm."}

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
  daily_traffic: {kind: number, of: plan, topic: Fueling and roads, unit: vehicles a day, if_absent: 0, label: Average traffic, hint: "For a busy road, its authority must ask the ${office.title} whether swales are enough."}
  road_with_swales: {kind: yes_no, label: A transportation facility with swales, means: {all: [{fact: activity, is: transportation}, swales]}}

clocks:
  erosion.decision:
    cite: § 445-6.10C(1)
    label: Decision due
    length: 10
    unit: business_days
    owed_by: village
  erosion.deemed_approval:
    cite: § 445-6.10C(5)
    label: Deemed approval
    reading: erosion_deemed_approval
    length: {ten_days: 10, five_days: 5}
    unit: business_days
    owed_by: village
  # Paragraph (5) as an applicant may read it, whichever way the village does.
  erosion.arguable_approval:
    cite: § 445-6.10C(5)
    label: Last day before the applicant could claim approval by default
    length: 5
    unit: business_days
    owed_by: village
  erosion.after_information:
    cite: § 445-6.10C(4)
    label: Decision due
    length: 5
    unit: business_days
    owed_by: village
  erosion.deemed_after_information:
    cite: § 445-6.10C(5)
    label: Deemed approval
    length: 5
    unit: business_days
    owed_by: village
  erosion.permit_term:
    cite: § 445-6.10G
    label: Term of the permit
    length: 180
    unit: days
    owed_by: nobody
  erosion.start_notice:
    cite: § 445-6.10E(1)
    label: Notice that work has started
    length: 48
    unit: hours
    owed_by: private_party
  erosion.bmp_notice:
    cite: § 445-6.10E(2)
    label: Notice that a control is installed
    length: 14
    unit: days
    owed_by: private_party
  erosion.rain_inspection:
    cite: § 445-6.10E(7)
    label: Inspection after rain
    length: 24
    unit: hours
    owed_by: private_party
  erosion.weekly_inspection: {cite: § 445-6.10E(7), label: Weekly inspection, length: 1, unit: weeks, owed_by: private_party}
  erosion.extensions: {cite: § 445-6.10G, label: All extensions together, length: 180, unit: days, owed_by: nobody}

  stormwater.decision: {cite: § 445-7.9C(1), label: Decision due, length: 5, unit: business_days, owed_by: village}
  stormwater.after_information: {cite: § 445-7.9C(4), label: Decision due, length: 5, unit: business_days, owed_by: village}
  stormwater.deemed_approval: {cite: § 445-7.9C(5), label: Deemed approval, length: 5, unit: business_days, owed_by: village}
  stormwater.earliest_start:
    cite: § 445-7.9D(3)
    label: Wait between the notice of work and its start
    length: 5
    unit: business_days
    owed_by: private_party
  stormwater.completion_notice:
    cite: § 445-7.9D(3)
    label: Notice that the practices are complete
    length: 5
    unit: business_days
    owed_by: private_party

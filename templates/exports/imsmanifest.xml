<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="course-{{ course.pk }}"
  xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
  xmlns:lomimscc="http://ltsc.ieee.org/xsd/imsccv1p1/LOM/manifest"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1 http://www.imsglobal.org/profile/cc/ccv1p1/ccv1p1_imscp_v1p2_v1p0.xsd http://ltsc.ieee.org/xsd/imsccv1p1/LOM/manifest http://www.imsglobal.org/profile/cc/ccv1p1/LOM/ccv1p1_lommanifest_v1p0.xsd">
  <metadata>
    <schema>IMS Common Cartridge</schema>
    <schemaversion>1.1.0</schemaversion>
    <lomimscc:lom>
      <lomimscc:general>
        <lomimscc:title><lomimscc:string>{{ course.title }}</lomimscc:string></lomimscc:title>
        {% if course.description %}<lomimscc:description><lomimscc:string>{{ course.description }}</lomimscc:string></lomimscc:description>{% endif %}
      </lomimscc:general>
    </lomimscc:lom>
  </metadata>
  <organizations>
    <organization identifier="organization-{{ course.pk }}" structure="rooted-hierarchy">
      <item identifier="root-{{ course.pk }}">
        <item identifier="module-{{ course.pk }}">
          <title>{{ course.title }}</title>{% if has_about %}
          <item identifier="item-{{ course.pk }}" identifierref="about-{{ course.pk }}"><title>{{ course.title }}</title></item>{% endif %}{% for chapter, pictures in resources %}
          <item identifier="item-{{ chapter.lesson.pk }}" identifierref="lesson-{{ chapter.lesson.pk }}"><title>{{ chapter.lesson.title }}</title></item>{% endfor %}
        </item>
      </item>
    </organization>
  </organizations>
  <resources>{% if has_about %}
    <resource identifier="about-{{ course.pk }}" type="webcontent" href="course.html"><file href="course.html"/></resource>{% endif %}{% for chapter, pictures in resources %}
    <resource identifier="lesson-{{ chapter.lesson.pk }}" type="webcontent" href="{{ chapter.name }}.html">
      <file href="{{ chapter.name }}.html"/>{% for path in pictures %}
      <file href="{{ path }}"/>{% endfor %}
    </resource>{% endfor %}
  </resources>
</manifest>

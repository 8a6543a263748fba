# Every shape (rows) is shown with every override (columns).
spacing: 10
element: fire

shapes:
  - { name: circle, show: { shape: { circle: { radius: 3.8 } } } }
  - { name: donut, show: { shape: { donut: { inner: 1.7, outer: 3.8 } } } }
  - { name: cone, show: { shape: { cone: { radius: 7, angle: 70 } }, at: { x: 0, z: 3.5 } } }
  - { name: rect, show: { shape: { rect: { width: 7.4, length: 4.6 } } } }
  - { name: line, show: { shape: { line: { width: 2.8, length: 8 } }, at: { x: -2.8, z: 2.8 }, facing: 45 } }
  - { name: cross, show: { shape: { cross: { width: 2.6, length: 7.6 } } } }
  - name: polygon
    show:
      shape:
        polygon:
          points: [{ x: 0, z: -3.8 }, { x: 3.8, z: -0.6 }, { x: 2.2, z: 3 }, { x: 0, z: 1.2 }, { x: -2.2, z: 3 }, { x: -3.8, z: -0.6 }]

overrides:
  - { name: default, show: {} }
  - { name: floor element, show: { floor: { element: ice } } }
  - { name: floor color, show: { floor: { color: "#3c9cff" } } }
  - { name: floor opacity, show: { floor: { opacity: 0.4 } } }
  - { name: floor scale, show: { floor: { scale: 2 } } }
  - { name: floor speed, show: { floor: { speed: 3 } } }
  - { name: pattern plain, show: { floor: { pattern: plain } } }
  - { name: pattern outline, show: { floor: { pattern: outline } } }
  - { name: pattern solid, show: { floor: { pattern: solid } } }
  - { name: pattern ripples, show: { floor: { pattern: ripples } } }
  - { name: pattern chevrons, show: { floor: { pattern: chevrons } } }
  - { name: pattern tiles, show: { floor: { pattern: tiles } } }
  - { name: burst off, show: { burst: { enabled: false } } }
  - { name: burst element, show: { burst: { element: lightning } } }
  - { name: burst color, show: { burst: { color: "#46e1be" } } }
  - { name: burst count, show: { burst: { count: 400 } } }
  - { name: burst size, show: { burst: { size: 1.8 } } }
  - { name: burst height, show: { burst: { height: 7 } } }
  - { name: burst lifetime, show: { burst: { lifetime: 1.9 } } }
  - { name: glow off, show: { glow: { enabled: false } } }
  - { name: glow color, show: { glow: { color: "#58b8ff" } } }
  - { name: glow intensity, show: { glow: { intensity: 2 } } }
  - { name: glow radius, show: { glow: { radius: 1.4 } } }
